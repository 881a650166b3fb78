// The npm package as a user gets it: packed, and installed in an empty folder.

import "./node.js";
import "./browser.js";
