/** Calls `action` once calls to the result have paused for this long. @param {number} ms @param {() => unknown} action */
export function afterPause(ms, action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  };
}
