/** The routes for a project's reference tables. */
@NullMarked
package dev.sluice.domain.api.table;

import org.jspecify.annotations.NullMarked;
