// The common state libraries. Each function keeps a value in a store, and gives back what the store hands out.
import { produce } from 'immer';
import { observable } from 'mobx';
// Under Node, 'solid-js/store' is a server build that makes no proxies.
import { createMutable, createStore } from 'solid-js/store/dist/store.js';
import { proxy } from 'valtio/vanilla';
import { reactive, ref } from 'vue';

export const stores = {
  'a Vue ref': (value) => ref(value).value,
  'Vue’s reactive': (value) => reactive({ value }).value,
  Valtio: (value) => proxy({ value }).value,
  MobX: (value) => observable({ value }).value,
  'a Solid store': (value) => createStore({ value })[0].value,
  'Solid’s createMutable': (value) => createMutable(value),
  Immer: (value) => produce({}, (draft) => void (draft.value = value)).value,
};
