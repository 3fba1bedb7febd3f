// What a CDP client may send and hear. Nothing here reads cookies, storage, headers, bodies or files, or reaches beyond the tab.
/** @param {Record<string, string>} byDomain */
const names = (byDomain) =>
  new Set(Object.entries(byDomain).flatMap(([domain, list]) => list.split(' ').map((name) => `${domain}.${name}`)));

export const METHODS = names({
  Page: 'enable getFrameTree getLayoutMetrics setLifecycleEventsEnabled createIsolatedWorld addScriptToEvaluateOnNewDocument removeScriptToEvaluateOnNewDocument navigate reload stopLoading getNavigationHistory navigateToHistoryEntry captureScreenshot handleJavaScriptDialog bringToFront',
  Runtime: 'enable evaluate callFunctionOn getProperties releaseObject awaitPromise',
  DOM: 'describeNode resolveNode getContentQuads getBoxModel scrollIntoViewIfNeeded getFrameOwner',
  Input: 'dispatchMouseEvent dispatchKeyEvent insertText',
  Network: 'enable',
  Emulation:
    'setEmulatedMedia setDeviceMetricsOverride clearDeviceMetricsOverride setTouchEmulationEnabled setDefaultBackgroundColorOverride',
});

/** Clients send these as they connect. They are answered, and do nothing. */
export const IGNORED = names({
  Target: 'setAutoAttach',
  Runtime: 'runIfWaitingForDebugger',
  Page: 'setFontFamilies setInterceptFileChooserDialog',
  Emulation: 'setFocusEmulationEnabled',
  Input: 'setInterceptDrags',
  Network: 'setCacheDisabled',
  Fetch: 'disable',
  Log: 'enable',
  Audits: 'enable',
  Performance: 'enable',
});

export const EVENTS = names({
  Page: 'frameAttached frameDetached frameNavigated frameRequestedNavigation frameStartedLoading frameStoppedLoading navigatedWithinDocument lifecycleEvent loadEventFired domContentEventFired javascriptDialogOpening javascriptDialogClosed',
  Runtime:
    'executionContextCreated executionContextDestroyed executionContextsCleared consoleAPICalled exceptionThrown',
  Network: 'requestWillBeSent responseReceived loadingFinished loadingFailed requestServedFromCache',
});

/** @param {object} params of a Network event */
export function withoutHeaders(params) {
  /** @type {(key: string, value: unknown) => unknown} */
  const strip = (key, value) => {
    if (/headers$/i.test(key)) return {};
    // A client that expects ExtraInfo events would wait for them.
    if (/hasExtraInfo$|^hasPostData$/i.test(key)) return false;
    return /^postData|headersText$/i.test(key) ? undefined : value;
  };
  return JSON.parse(JSON.stringify(params, strip));
}
