// Preloaded into a process, it makes jieba's binary fail to load, as on a machine for which none is built.
const { dlopen } = process;

process.dlopen = (module, file, ...flags) => {
  if (file.includes('jieba')) throw new Error(`${file} cannot be loaded`);
  return dlopen(module, file, ...flags);
};
