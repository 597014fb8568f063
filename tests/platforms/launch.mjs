// Debian's Firefox and WebKitGTK, each on a display of its own, for WebGL. Both are given a proxy that passes nothing on.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { scratchFolder } from '../support/programs.mjs';

/** Starts a program, and ends it with all its children when the test does. */
async function start(t, program, args, options) {
  const child = spawn(program, args, { stdio: 'ignore', detached: true, ...options });
  await once(child, 'spawn');
  const exited = once(child, 'exit');
  t.after(() => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, program === 'Xvfb' ? 'SIGTERM' : 'SIGKILL');
    return exited;
  });
  return child;
}

/** The environment of a desktop with an empty home and no services. */
async function desktop(t) {
  const screen = await start(t, 'Xvfb', ['-displayfd', '1', '-screen', '0', '640x480x24', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const [display] = await once(screen.stdout, 'data');
  return {
    PATH: process.env.PATH, HOME: scratchFolder('home'), DISPLAY: `:${parseInt(display)}`,
    DBUS_SESSION_BUS_ADDRESS: 'disabled:', DBUS_SYSTEM_BUS_ADDRESS: 'disabled:', NO_AT_BRIDGE: '1', LIBGL_ALWAYS_SOFTWARE: '1',
  };
}

const FIREFOX_OFF = `app.normandy.enabled app.shield.optoutstudies.enabled app.update.auto browser.aboutwelcome.enabled
  browser.newtabpage.enabled browser.newtab.preload browser.preonboarding.enabled browser.region.update.enabled
  browser.safebrowsing.blockedURIs.enabled browser.safebrowsing.downloads.enabled browser.safebrowsing.malware.enabled
  browser.safebrowsing.phishing.enabled browser.safebrowsing.update.enabled browser.search.update browser.topsites.contile.enabled
  datareporting.healthreport.uploadEnabled datareporting.policy.dataSubmissionEnabled datareporting.usage.uploadEnabled
  dom.push.connection.enabled extensions.getAddons.cache.enabled extensions.systemAddon.update.enabled extensions.update.enabled
  media.gmp-manager.updateEnabled network.captive-portal-service.enabled network.connectivity-service.enabled
  network.proxy.allow_bypass network.proxy.failover_direct toolkit.telemetry.enabled toolkit.telemetry.unified`.split(/\s+/);

async function firefox(t, url, proxyPort) {
  const env = await desktop(t);
  const preferences = {
    ...Object.fromEntries(FIREFOX_OFF.map((name) => [name, false])),
    'browser.region.network.url': '',
    'browser.startup.homepage_override.mstone': 'ignore',
    'services.settings.server': 'data:,#remote-settings-dummy/v1',
    'network.dns.disabled': true,
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': proxyPort,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': proxyPort,
    'termsofuse.bypassNotification': true,
    'webgl.force-enabled': true,
  };
  const lines = Object.entries(preferences).map((entry) => `user_pref(${JSON.stringify(entry).slice(1, -1)});\n`);
  writeFileSync(join(env.HOME, 'user.js'), lines.join(''));
  const settings = { MOZ_DISABLE_NONLOCAL_CONNECTIONS: '1', MOZ_CRASHREPORTER_DISABLE: '1' };
  await start(t, 'firefox-esr', ['--no-remote', '--profile', env.HOME, url], { env: { ...env, ...settings } });
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a driver and its browser, and returns a function that opens a URL there. */
async function startWebKit(t, proxyPort) {
  const port = await freePort();
  await start(t, 'WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], { env: await desktop(t) });
  async function command(path, body) {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
      signal: AbortSignal.timeout(20_000), ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKitWebDriver: ${value.message}`);
    return value;
  }
  while (!(await command('status').catch(() => false))) await setTimeout(100, undefined, { signal: t.signal });
  const address = `127.0.0.1:${proxyPort}`;
  const proxy = { proxyType: 'manual', httpProxy: address, sslProxy: address, noProxy: ['127.0.0.1'] };
  const { sessionId } = await command('session', { capabilities: { alwaysMatch: { proxy, pageLoadStrategy: 'none' } } });
  return (url) => command(`session/${sessionId}/url`, { url });
}

/** About one WebKitWebDriver in twenty never answers the request for a session, before any page is loaded. */
async function webkit(t, url, proxyPort) {
  const attempt = () => startWebKit(t, proxyPort);
  const open = await attempt().catch(attempt).catch(attempt);
  await open(url);
}

/** Each takes a test, the URL to open, and the proxy's port on loopback. */
export const browsers = { Firefox: firefox, WebKit: webkit };
