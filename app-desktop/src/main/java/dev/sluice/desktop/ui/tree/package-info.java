/** The organisation, project and pipeline tree. */
@NullMarked
package dev.sluice.desktop.ui.tree;

import org.jspecify.annotations.NullMarked;
