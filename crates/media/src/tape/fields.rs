//! Reads the little-endian fields of a .tzx or .pzx block.

pub(super) enum Fault {
    /// The block needs this many more bytes.
    Short(usize),
    Damaged(&'static str),
}

pub(super) struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        let left = self.0.len();
        self.0.split_off(..count).ok_or_else(|| Fault::Short(count - left))
    }

    pub fn number(&mut self, size: usize) -> Result<usize, Fault> {
        Ok(self.bytes(size)?.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    pub fn byte(&mut self) -> Result<u8, Fault> {
        Ok(self.number(1)? as u8)
    }

    pub fn word(&mut self) -> Result<u16, Fault> {
        Ok(self.number(2)? as u16)
    }

    pub fn words(&mut self, count: usize) -> Result<Vec<u16>, Fault> {
        (0..count).map(|_| self.word()).collect()
    }

    /// Bytes that follow their count, itself `size` bytes long.
    pub fn counted(&mut self, size: usize) -> Result<&'a [u8], Fault> {
        let count = self.number(size)?;
        self.bytes(count)
    }

    /// Counted bytes and the number of their bits that are used.
    pub fn bits(&mut self, used_in_last: u8) -> Result<(Vec<u8>, usize), Fault> {
        let bytes = self.counted(3)?;
        let unused = 8 - usize::from(used_in_last.min(8));
        Ok((bytes.to_vec(), (8 * bytes.len()).saturating_sub(unused)))
    }

    /// Reads a body that states its own length, which its contents must then keep to.
    pub fn enclosed<T>(
        &mut self,
        read: impl FnOnce(Fields) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        read(Fields(self.counted(4)?)).map_err(|fault| match fault {
            Fault::Short(_) => Fault::Damaged("its contents are longer than it says"),
            damaged => damaged,
        })
    }
}
