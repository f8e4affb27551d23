// JupyterLab loads this as a classic script and expects a webpack container. Standing in for one saves a build
// step: all the rest is ES modules, served as they are written.

window._JUPYTERLAB ??= {};
window._JUPYTERLAB.teachflow = {
  shared: {},
  init(shared) {
    this.shared = shared;
  },
  async get() {
    const { plugins } = await import("./index.js");
    return () => plugins;
  },
};
