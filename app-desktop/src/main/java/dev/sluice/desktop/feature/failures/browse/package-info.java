/** From the tree to one record: counts, causes, filters, search and the table. */
@NullMarked
package dev.sluice.desktop.feature.failures.browse;

import org.jspecify.annotations.NullMarked;
