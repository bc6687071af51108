/** The window around the screens: navigation, the status bar, dialogs, notices and the link to the runtime. */
@NullMarked
package dev.sluice.desktop.shell;

import org.jspecify.annotations.NullMarked;
