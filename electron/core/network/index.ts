export { lazyFetch, loadHttpLibrary, type Fetch } from './lazy-fetch.ts';
export { ProxyError, proxyFor, type SystemProxy } from './proxy.ts';
export { mayLeadTo, request, shownUrl } from './request.ts';
