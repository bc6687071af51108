/** The form beside the canvas, for whatever is selected there. */
@NullMarked
package dev.sluice.desktop.feature.pipelines.form;

import org.jspecify.annotations.NullMarked;
