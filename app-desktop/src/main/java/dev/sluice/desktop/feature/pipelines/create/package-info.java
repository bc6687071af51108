/** Makes new pipelines: from a sample, a template, another pipeline, a Data Nadhi node map or a bundle. */
@NullMarked
package dev.sluice.desktop.feature.pipelines.create;

import org.jspecify.annotations.NullMarked;
