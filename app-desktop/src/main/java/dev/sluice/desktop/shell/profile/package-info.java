/** The remote runtimes that the console knows, and signing in to them. */
@NullMarked
package dev.sluice.desktop.shell.profile;

import org.jspecify.annotations.NullMarked;
