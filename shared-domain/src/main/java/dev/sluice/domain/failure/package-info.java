/** The failure log, which describes one record's failure on one path, and the selection of failures. */
@NullMarked
package dev.sluice.domain.failure;

import org.jspecify.annotations.NullMarked;
