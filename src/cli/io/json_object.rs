//! Answers under `--json`: one object on a line, with its keys in alphabetical order.
//!
//! An [`Object`] holds its values as they are, and hands them to serde when it is printed. No tree
//! of JSON is built, so a list may be larger than memory.

use std::cell::Cell;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use puzl::Error;
use serde::ser::{self, Serialize, SerializeMap, SerializeSeq, Serializer};

/// Serde writes a few bytes at a time, which is slow through `dyn Write`, so this many are gathered.
/// A larger buffer would take longer to allocate than a small object takes to write.
const BUFFER_BYTES: usize = 1 << 10;

/// An object that serde is writing.
type Map<'s, 'w> =
    <&'s mut serde_json::Serializer<BufWriter<&'w mut dyn Write>> as Serializer>::SerializeMap;

/// Writes the value of one key.
type Value<'a> = Box<dyn FnOnce(&mut Map<'_, '_>) -> Result<(), Error> + 'a>;

/// Adds an item to a list that is being written.
pub type Push<'a, T> = &'a mut dyn FnMut(&T) -> io::Result<()>;

/// An object to print. Its keys may be given in any order.
#[derive(Default)]
#[must_use]
pub struct Object<'a>(Vec<(&'static str, Value<'a>)>);

impl<'a> Object<'a> {
    /// An object with the key `file`, if the input was one.
    pub fn answering(file: Option<&'a Path>) -> Self {
        Self::default().with_some("file", file.map(Path::to_string_lossy))
    }

    pub fn with(mut self, key: &'static str, value: impl Serialize + 'a) -> Self {
        self.0.push((key, Box::new(move |map| Ok(write_value(map, &value)?))));
        self
    }

    /// Adds `key` only if it has a value.
    pub fn with_some(self, key: &'static str, value: Option<impl Serialize + 'a>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Adds a list, of which one item at a time is in memory.
    pub fn with_list(
        self,
        key: &'static str,
        items: impl IntoIterator<Item: Serialize + 'a> + 'a,
    ) -> Self {
        self.with_stream(key, |push| Ok(items.into_iter().try_for_each(|item| push(&item))?))
    }

    /// Adds the list of the items that `produce` will push. Its error ends the printing.
    pub fn with_stream<T: Serialize + ?Sized + 'a>(
        mut self,
        key: &'static str,
        produce: impl FnOnce(Push<'_, T>) -> Result<(), Error> + 'a,
    ) -> Self {
        let stream = Stream { produce: Cell::new(Some(Box::new(produce))), failure: None.into() };
        let write = move |map: &mut Map<'_, '_>| {
            write_value(map, &stream).map_err(|error| stream.failure.take().unwrap_or(error.into()))
        };
        self.0.push((key, Box::new(write)));
        self
    }

    /// Writes the object as a line. Only now are its values looked at, in the order of their keys.
    pub fn print(mut self, mut out: impl Write) -> Result<(), Error> {
        self.0.sort_unstable_by_key(|&(key, _)| key);
        let buffer = BufWriter::with_capacity(BUFFER_BYTES, &mut out as _);
        let mut serializer = serde_json::Serializer::new(buffer);
        let mut map = serializer.serialize_map(None).map_err(io::Error::from)?;
        for (key, write_value) in self.0 {
            map.serialize_key(key).map_err(io::Error::from)?;
            write_value(&mut map)?;
        }
        SerializeMap::end(map).map_err(io::Error::from)?;
        let mut line = serializer.into_inner();
        line.write_all(b"\n")?;
        Ok(line.into_inner().map(drop).map_err(io::IntoInnerError::into_error)?)
    }
}

fn write_value(map: &mut Map<'_, '_>, value: &impl Serialize) -> io::Result<()> {
    Ok(map.serialize_value(value)?)
}

type Produce<'a, T> = Box<dyn FnOnce(Push<'_, T>) -> Result<(), Error> + 'a>;

/// A list that is produced while it is serialised, and so only once.
struct Stream<'a, T: ?Sized> {
    produce: Cell<Option<Produce<'a, T>>>,
    /// Why `produce` failed. Serde's own errors can carry only text.
    failure: Cell<Option<Error>>,
}

impl<T: Serialize + ?Sized> Serialize for Stream<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let produce = self.produce.take().expect("an object is printed once");
        let mut list = serializer.serialize_seq(None)?;
        let mut written = Ok(());
        let produced = produce(&mut |item| {
            written = list.serialize_element(item);
            if written.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
        });
        written?;
        if let Err(failure) = produced {
            self.failure.set(Some(failure));
            return Err(ser::Error::custom("the list was cut short"));
        }
        list.end()
    }
}
