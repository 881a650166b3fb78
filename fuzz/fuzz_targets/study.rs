#![no_main]

use forcewin_view::page::Route;

fn ask(route: &str, file: &[u8]) -> Option<Vec<u8>> {
    let Some(Route::File(read)) = Route::named(route) else { panic!("{route} takes no file") };
    read(file, "as=renju&code-page=windows-1252").ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ask("games", bytes);
    if let Some(library) = ask("study", bytes).and_then(|study| ask("library", &study)) {
        assert!(ask("study", &library).is_some());
    }
});
