// RTE: uncaught TypeError: no good (line 2)
throw new TypeError("no good");
