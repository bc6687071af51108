/** The steps that change a record, shared by a pipeline's prepare list, its nodes, and repairs. */
@NullMarked
package dev.sluice.domain.model.step;

import org.jspecify.annotations.NullMarked;
