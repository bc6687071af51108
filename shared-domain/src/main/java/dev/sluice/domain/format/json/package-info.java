/** Reads JSON and JSON Lines files. */
@NullMarked
package dev.sluice.domain.format.json;

import org.jspecify.annotations.NullMarked;
