/** Repairs that wait for an admin, which several screens point to. */
@NullMarked
package dev.sluice.desktop.ui.repair;

import org.jspecify.annotations.NullMarked;
