const use = require('./use.cjs');

console.log(JSON.stringify(use(require('inbetween'), require('inbetween/three'), require('inbetween/mini'), require('inbetween/dcl'))));
