/** The sheet in which a project's reference tables are seen, uploaded, replaced and removed. */
@NullMarked
package dev.sluice.desktop.feature.pipelines.table;

import org.jspecify.annotations.NullMarked;
