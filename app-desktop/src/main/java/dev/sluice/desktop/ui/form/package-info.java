/** Forms for values, conditions, steps and file options, so that nobody has to type JSON. Each follows from the engine's own descriptions. */
@NullMarked
package dev.sluice.desktop.ui.form;

import org.jspecify.annotations.NullMarked;
