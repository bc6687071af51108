/** Expressions in the Common Expression Language, over a record and its metadata, under a cost limit. */
@NullMarked
package dev.sluice.domain.model.expression;

import org.jspecify.annotations.NullMarked;
