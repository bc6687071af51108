/** Declares each kind of target: its capabilities, the settings of its connectors, and those of its targets. */
@NullMarked
package dev.sluice.domain.target;

import org.jspecify.annotations.NullMarked;
