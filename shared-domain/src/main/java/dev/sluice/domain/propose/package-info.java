/** Proposes a schema, key fields and a first pipeline from sample records. */
@NullMarked
package dev.sluice.domain.propose;

import org.jspecify.annotations.NullMarked;
