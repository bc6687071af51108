/** The runtime's hold on its home: the lock, the format version, and files that only the owner can read. */
@NullMarked
package dev.sluice.runtime.platform.home;

import org.jspecify.annotations.NullMarked;
