/** The runtime's home folder: its lock, its format version, its logs, and files that only the owner can read. */
@NullMarked
package dev.sluice.runtime.platform.home;

import org.jspecify.annotations.NullMarked;
