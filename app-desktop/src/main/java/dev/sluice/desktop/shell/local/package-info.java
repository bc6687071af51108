/** The runtime of the console's own home: starting it, the welcome to it, and leaving it running or not. */
@NullMarked
package dev.sluice.desktop.shell.local;

import org.jspecify.annotations.NullMarked;
