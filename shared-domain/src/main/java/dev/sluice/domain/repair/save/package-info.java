/** Limits a repair to the records that need it before it is saved, and tries it on good records. */
@NullMarked
package dev.sluice.domain.repair.save;

import org.jspecify.annotations.NullMarked;
