/** Webpack's share scope: each of JupyterLab's packages, by name and then by version. */
type SharedPackages = Record<string, Record<string, { loaded?: unknown; get(): Promise<() => unknown> }>>;

interface Window {
  _JUPYTERLAB: {
    teachflow?: { shared: SharedPackages; init(shared: SharedPackages): void; get(): Promise<() => unknown> };
  };
}
