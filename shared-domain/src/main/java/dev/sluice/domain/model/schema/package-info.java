/** The types and rules that a pipeline sets for its records' fields. */
@NullMarked
package dev.sluice.domain.model.schema;

import org.jspecify.annotations.NullMarked;
