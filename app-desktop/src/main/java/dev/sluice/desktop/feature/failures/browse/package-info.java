/** Finding failures: the tree, the causes, the filters, the search and the table. */
@NullMarked
package dev.sluice.desktop.feature.failures.browse;

import org.jspecify.annotations.NullMarked;
