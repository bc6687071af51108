package dev.sluice.runtime.migration;

/**
 * One conversion of stored data. It also runs on a new, empty database.
 *
 * @param name stored once the step is complete, so it can never change
 * @param work must be idempotent, as a step that was cut short runs again. Each write must also be conditional on the
 *     old data that it replaces, because a process that froze during the step may resume after another has finished it
 */
record MigrationStep(String name, Runnable work) {}
