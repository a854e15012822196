package dev.precedent.cli.command;

import dev.precedent.cli.flags.Help;
import dev.precedent.cli.render.DoctorView;
import dev.precedent.indexer.admin.Diagnosis;

final class DoctorCommand extends Action {
    @Override
    Help help() {
        return new Help("""
                Check the store, and report records that were not understood.
                Changes nothing. Exits 1 if it finds an error.
                """, """
                Example:
                  precedent doctor
                """);
    }

    @Override
    int run(Context context) {
        Diagnosis diagnosis = context.precedent().doctor();
        context.print(() -> DoctorView.json(diagnosis), style -> DoctorView.text(diagnosis));
        return diagnosis.ok() ? Exit.OK : Exit.NOTHING_FOUND;
    }
}
