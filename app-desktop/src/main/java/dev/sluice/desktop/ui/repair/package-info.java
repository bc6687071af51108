/** The repairs that wait for an admin's approval. Several screens show their banner. */
@NullMarked
package dev.sluice.desktop.ui.repair;

import org.jspecify.annotations.NullMarked;
