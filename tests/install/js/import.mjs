import * as core from 'inbetween';
import * as dcl from 'inbetween/dcl';
import * as mini from 'inbetween/mini';
import * as three from 'inbetween/three';
import use from './use.cjs';

console.log(JSON.stringify(use(core, three, mini, dcl)));
