/** The failure log: the stored, unchanging account of one record that failed on one path. */
@NullMarked
package dev.sluice.domain.failure;

import org.jspecify.annotations.NullMarked;
