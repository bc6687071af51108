/** The controls that give every screen the same look and the same loading, empty and failed states. */
@NullMarked
package dev.sluice.desktop.ui.control;

import org.jspecify.annotations.NullMarked;
