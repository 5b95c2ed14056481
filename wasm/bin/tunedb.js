#!/usr/bin/env node
import "../../build/js/node/main.js";
