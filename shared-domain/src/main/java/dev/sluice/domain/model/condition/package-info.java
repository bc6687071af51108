/** The filters that choose branches and limit steps. */
@NullMarked
package dev.sluice.domain.model.condition;

import org.jspecify.annotations.NullMarked;
