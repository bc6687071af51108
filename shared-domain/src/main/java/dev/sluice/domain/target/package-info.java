/** Declares each kind of connector: its capabilities, its settings, and those of its targets. */
@NullMarked
package dev.sluice.domain.target;

import org.jspecify.annotations.NullMarked;
