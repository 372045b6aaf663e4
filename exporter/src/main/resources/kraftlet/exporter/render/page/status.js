'use strict';
// Keeps the page current. The server renders it; this fetches it again and changes only what differs, so that
// the scroll position, the focus, a selection and open details all stay.
(() => {
  const EVERY_MS = 5000;
  const PATIENCE_MS = 10000;
  const icon = document.querySelector('link[rel=icon]');
  const frozen = document.getElementById('frozen');
  let answered = new Date();
  let timer;
  let busy = false;

  function patch(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== fresh.data) old.data = fresh.data;
      return;
    }
    if (old.id === 'search' || old.isEqualNode(fresh)) return;
    for (const name of old.getAttributeNames()) {
      if (name !== 'open' && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const {name, value} of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    const kept = new Set();
    const byId = new Map([...old.children].filter(child => child.id).map(child => [child.id, child]));
    const unnamed = [...old.childNodes].filter(child => !child.id);
    const children = [...fresh.childNodes].map(child => {
      const twin = child.id ? byId.get(child.id) : unnamed.find(one => !kept.has(one) && one.nodeName === child.nodeName);
      if (!twin || kept.has(twin)) return child;
      kept.add(twin);
      patch(twin, child);
      return twin;
    });
    [...old.childNodes].filter(child => !kept.has(child)).forEach(child => child.remove());
    // Moving an element takes its focus away, so text gives way to it.
    let next = old.firstChild;
    for (const child of children) {
      while (child.id && kept.has(child) && next !== child && next.nodeType === Node.TEXT_NODE) {
        next = next.nextSibling;
        next.previousSibling.remove();
      }
      if (child === next) next = next.nextSibling;
      else old.insertBefore(child, next);
    }
  }

  // What is in view stays where it is, whatever comes or goes above it. Safari has no scroll anchoring of its own.
  function keepingPlace(change) {
    const marks = scrollY === 0 ? [] : [...document.querySelectorAll('main [id]')]
        .map(element => ({element, top: element.getBoundingClientRect().top}))
        .sort((a, b) => Math.abs(a.top - innerHeight / 4) - Math.abs(b.top - innerHeight / 4));
    change();
    const mark = marks.find(({element}) => element.isConnected && element.offsetParent);
    if (mark) scrollBy(0, mark.element.getBoundingClientRect().top - mark.top);
  }

  function show(fresh) {
    document.title = fresh.title;
    icon.href = fresh.querySelector('link[rel=icon]').getAttribute('href');
    Object.assign(document.body.dataset, fresh.body.dataset);
    patch(document.getElementById('page'), fresh.getElementById('page'));
    answered = new Date();
  }

  function showGone(reason) {
    const since = answered.toISOString().slice(0, 19).replace('T', ' ');
    frozen.textContent = `The exporter is not answering (${reason}). This is what it said at ${since} UTC, and may no longer be true.`;
    document.title = `${document.body.dataset.cluster}: no answer · kraftlet-exporter`;
    document.body.dataset.level = 'gone';
    icon.href = 'data:,';
  }

  async function refresh() {
    if (busy) return;
    busy = true;
    clearTimeout(timer);
    try {
      // Not location.href: fetch refuses an address that holds a password.
      const response = await fetch(location.origin + location.pathname + location.search, {signal: AbortSignal.timeout(PATIENCE_MS)});
      const fresh = new DOMParser().parseFromString(await response.text(), 'text/html');
      const isOurs = response.ok && fresh.body.dataset.level;
      keepingPlace(() => isOurs ? show(fresh) : showGone(response.ok ? 'something else answered' : `HTTP ${response.status}`));
    } catch (error) {
      keepingPlace(() => showGone(error.name === 'TimeoutError' ? 'timed out' : 'no connection'));
    }
    busy = false;
    timer = setTimeout(refresh, EVERY_MS);
  }

  document.documentElement.classList.add('scripted');
  // A browser slows or stops the timers of a tab that is out of sight.
  document.addEventListener('visibilitychange', () => document.hidden || refresh());
  timer = setTimeout(refresh, EVERY_MS);
})();
