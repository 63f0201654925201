import { Html } from './html.js';

export const STYLE = new Html(`
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; color: #1d2330; background: #fff; font: 15px/1.55 system-ui, sans-serif; }
h1, h2, h3, td, blockquote, p { overflow-wrap: anywhere; }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #d5d9e2; }
h3 { margin: 1.6rem 0 0.2rem; }
a { color: inherit; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 0.2rem 0.5rem; border-bottom: 1px solid #eceef3; text-align: left; }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.note, th, cite { color: #59617a; font-size: 0.88em; font-style: normal; font-weight: normal; }
.warning { padding: 0.5rem 0.8rem; border-left: 3px solid #b45309; background: #fef6e7; }
.topic { display: flow-root; break-inside: avoid; }
.topic p { margin: 0.3rem 0; }
blockquote { display: flow-root; margin: 0.6rem 0; padding-left: 0.8rem; border-left: 2px solid #d5d9e2; }
pre { columns: 17rem; padding: 0.8rem; background: #f5f6f9; font-size: 0.85em; white-space: pre-wrap; overflow-wrap: anywhere; }
svg { display: block; color: #2557a7; }
svg text { fill: #59617a; font-size: 11px; }
.bar { width: min(9rem, 15vw); height: 0.7rem; }
.interval { width: min(13rem, 25vw); }
.unclear { color: #8a91a5; }
.time { width: 20rem; max-width: 100%; }
.mark { fill: currentColor; }
.band { fill: currentColor; opacity: 0.18; }
.line { fill: none; stroke: currentColor; stroke-width: 2; }
.axis { fill: none; stroke: #b5bac8; }
@media (max-width: 44rem) { table { display: block; overflow-x: auto; } td:first-child { min-width: 9rem; } }
@media (min-width: 44rem) { .time { float: right; margin: 1.6rem 0 0.5rem 1.2rem; } }
`);
