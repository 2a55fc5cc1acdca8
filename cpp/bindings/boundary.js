// An Emscripten JavaScript library: the functions that the core imports.
addToLibrary({
#if EMBIND_GEN_MODE
  // While embind writes core.d.ts, which lies in build/wasm.
  registerBrandedNumber__deps: ['$registerType', '$UserType', '$UTF8ToString'],
  registerBrandedNumber: (type, name, kind) => {
    const argument = UTF8ToString(kind) && `<'${UTF8ToString(kind)}'>`;
    const typeName = `import('../../web/runtime/brands.js').${UTF8ToString(name)}${argument}`;
    registerType(type, new UserType(type, typeName));
  },
#else
  // Like a double, it passes with no conversion.
  registerBrandedNumber__deps: ['_embind_register_float'],
  registerBrandedNumber: (type, name, kind) => __embind_register_float(type, name, 8),
#endif

  // An exception skips the wasm functions' epilogues, so it has to give their stack back itself.
  throwBadHandle__deps: ['$stackRestore', '$readLatin1String'],
  throwBadHandle: (handle, kind, stackBase) => {
    stackRestore(stackBase);
    const wanted = readLatin1String(kind) || 'object';
    throw new Error(`tweenwarp: handle ${handle} names no live ${wanted}; please report this as a bug`);
  },
});
