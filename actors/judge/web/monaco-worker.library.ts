// Monaco finds word suggestions and links off the page's thread.

import 'monaco-editor/esm/vs/editor/editor.worker.js';
