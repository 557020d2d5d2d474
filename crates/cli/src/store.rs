//! The disk, as the session's stores.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pawprint_files::folder_of;
use pawprint_session::Store;

pub enum Disk {
    /// Where saves are kept.
    Data,
    /// The files that the user names, from the working folder.
    Files,
}

impl Disk {
    pub fn shared(self) -> Arc<dyn Store> {
        Arc::new(self)
    }

    fn path(&self, name: &Path) -> io::Result<PathBuf> {
        let Self::Data = self else { return Ok(name.to_owned()) };
        let chosen = std::env::var_os("PAWPRINT_DATA").filter(|folder| !folder.is_empty());
        let folder = chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("pawprint")));
        let advice = "there is no home folder to keep saves in; set PAWPRINT_DATA to a folder";
        Ok(folder.ok_or_else(|| io::Error::other(advice))?.join(name))
    }

    /// As [`Self::path`], once its folder exists.
    fn path_to_write(&self, name: &Path) -> io::Result<PathBuf> {
        let path = self.path(name)?;
        // A file in the folder's place must not pass for a name that is taken: the next would be tried for ever.
        fs::create_dir_all(folder_of(&path)).map_err(io::Error::other)?;
        Ok(path)
    }
}

impl Store for Disk {
    fn read(&self, name: &Path) -> io::Result<Vec<u8>> {
        pawprint_files::read(&self.path(name)?)
    }

    fn write(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        let path = self.path_to_write(name)?;
        match self {
            // Saves are read in order to be replaced.
            Self::Data => pawprint_files::replace(&path, bytes),
            Self::Files => pawprint_files::write(&path, bytes),
        }
    }

    fn create(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        pawprint_files::create(&self.path_to_write(name)?, bytes)
    }

    fn append(&self, name: &Path) -> io::Result<Box<dyn Write + Send>> {
        let path = self.path_to_write(name)?;
        crate::files::spare_source(&path)?;
        Ok(Box::new(pawprint_files::append(&path)?))
    }

    fn write_from(&self, name: &Path, offset: usize, bytes: &[u8]) -> io::Result<()> {
        let mut file = File::options().write(true).open(self.path(name)?)?;
        file.seek(io::SeekFrom::Start(offset as u64))?;
        file.write_all(bytes)?;
        file.set_len((offset + bytes.len()) as u64)
    }

    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        let date = fs::metadata(self.path(from)?)?.modified()?;
        self.write(to, &self.read(from)?)?;
        File::options().write(true).open(self.path(to)?)?.set_modified(date)
    }

    fn date(&self, name: &Path) -> Option<String> {
        let date = self.path(name).and_then(fs::metadata).and_then(|it| it.modified()).ok()?;
        Some(chrono::DateTime::<chrono::Local>::from(date).format("%Y-%m-%d %H:%M").to_string())
    }

    fn lock(&self, name: &Path) -> io::Result<Box<dyn std::any::Any>> {
        let file = File::create(self.path_to_write(name)?)?;
        // A file system that has no locks must not stop the saving.
        let _ = fs4::fs_std::FileExt::lock_exclusive(&file);
        Ok(Box::new(file))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries = self.path(folder).and_then(fs::read_dir).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn contains(&self, name: &Path) -> bool {
        self.path(name).is_ok_and(|path| path.exists())
    }

    fn locate(&self, name: &Path) -> PathBuf {
        self.path(name).unwrap_or_else(|_| name.to_owned())
    }

    fn relative(&self, name: &Path, seen_from: &Path) -> PathBuf {
        let real = |path: &Path| {
            let folder = folder_of(path);
            folder.canonicalize().unwrap_or_else(|_| folder.to_owned())
        };
        let file = real(name).join(name.file_name().unwrap_or_default());
        pathdiff::diff_paths(&file, real(seen_from)).unwrap_or(file)
    }
}
