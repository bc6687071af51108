/** JSON as Sluice reads and writes it: exact numbers, bounded nesting, errors in plain words. */
@NullMarked
package dev.sluice.domain.json;

import org.jspecify.annotations.NullMarked;
