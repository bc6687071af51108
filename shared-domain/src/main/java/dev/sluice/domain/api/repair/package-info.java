/** The routes that propose repairs. Previewing, saving and replaying one are in {@code ReplayApi}. */
@NullMarked
package dev.sluice.domain.api.repair;

import org.jspecify.annotations.NullMarked;
