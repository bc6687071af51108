/** Reference tables, in which steps look values up, and the rule by which keys match. */
@NullMarked
package dev.sluice.domain.model.reference;

import org.jspecify.annotations.NullMarked;
