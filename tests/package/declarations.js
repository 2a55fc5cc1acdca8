import ts from 'typescript';

/** For each declaration file, the sorted names of the values that it exports. */
export function valuesDeclaredIn(files) {
  const program = ts.createProgram(files, { module: ts.ModuleKind.NodeNext, noLib: true, types: [] });
  const checker = program.getTypeChecker();
  return files.map((file) => {
    const module = checker.getTypeOfSymbol(checker.getSymbolAtLocation(program.getSourceFile(file)));
    return module
      .getProperties()
      .map(({ name }) => name)
      .sort();
  });
}
