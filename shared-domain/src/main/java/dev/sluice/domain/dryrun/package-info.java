/** Runs sample records through the real engine and delivers nothing. Every preview uses it. */
@NullMarked
package dev.sluice.domain.dryrun;

import org.jspecify.annotations.NullMarked;
