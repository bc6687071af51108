package dev.sluice.desktop.feature.failures.scope;

/** What can be done about failures. Each opens a dialog, and changes nothing until the user agrees. */
public interface Remedies {
    /** Whether the user may repair the records in view in bulk, and so has a repair to save or propose. */
    boolean mayRepair();

    boolean mayArchive();

    void repair(Subject subject);

    void replay(Subject subject);

    /** Edits the newest of the subject's open records. */
    void edit(Subject subject);

    void archive(Subject subject);

    void restore(Subject subject);

    void export(Subject subject);
}
