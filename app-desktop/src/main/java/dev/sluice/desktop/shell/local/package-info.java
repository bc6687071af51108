/** The runtime of the console's own home: starting it, the welcome page, and whether it keeps running on quit. */
@NullMarked
package dev.sluice.desktop.shell.local;

import org.jspecify.annotations.NullMarked;
