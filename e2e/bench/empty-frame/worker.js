chrome.action.onClicked.addListener((tab) =>
  chrome.scripting.executeScript({
    target: { tabId: tab.id },
    func: () => {
      const frame = Object.assign(document.createElement('iframe'), { src: chrome.runtime.getURL('empty.html') });
      document.body.prepend(frame);
    },
  }),
);
