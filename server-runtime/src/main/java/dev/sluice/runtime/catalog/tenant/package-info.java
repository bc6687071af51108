/** Organisations and projects, and the one way in which the catalog is written. */
@NullMarked
package dev.sluice.runtime.catalog.tenant;

import org.jspecify.annotations.NullMarked;
