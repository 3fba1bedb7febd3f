// Chrome wakes the worker only for listeners added in its first turn, so all of them are here.
import { keepConnected } from './connection.js';
import { togglePanel } from './icon.js';
import { RETRY_ALARM } from './outbox.js';
import { attachPanel, isPanel } from './panels.js';
import { answerPanel } from './requests.js';
import { dropStaleCarried, forgetTab } from './tab-state.js';

chrome.action.onClicked.addListener(togglePanel);

chrome.runtime.onConnect.addListener((port) => {
  if (!isPanel(port.sender)) return;
  attachPanel(port, port.sender.tab);
  keepConnected();
});

chrome.runtime.onMessage.addListener((message, sender, answer) => {
  if (!isPanel(sender)) return false;
  answerPanel(message, sender.tab).then(
    (result) => answer({ result }),
    (error) => answer({ error: error.message }),
  );
  return true;
});

chrome.tabs.onRemoved.addListener((tabId) => {
  forgetTab(tabId);
  dropStaleCarried();
});

chrome.alarms.onAlarm.addListener(({ name }) => name === RETRY_ALARM && keepConnected());
chrome.runtime.onStartup.addListener(keepConnected);

// The recorder hands its entries to the next page through this storage.
chrome.storage.session.setAccessLevel({ accessLevel: 'TRUSTED_AND_UNTRUSTED_CONTEXTS' });
dropStaleCarried();
keepConnected();
